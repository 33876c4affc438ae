from clubladder import settings as _real
from clubladder.demo_settings import *  # noqa: F403

DEBUG = True  # WhiteNoise then serves the static files from their sources.
SECRET_KEY = _real.SECRET_KEY  # The throwaway folder's, so that a reload signs nobody out.
