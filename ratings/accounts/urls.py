from django.urls import path

from ratings.accounts.views import account, auth

urlpatterns = [
    path("account/", account.details, name="account"),
    path("account/password/", account.password, name="password"),
    path("account/leave/", account.leave, name="leave"),
    path("sign-in/", auth.sign_in, name="sign_in"),
    path("sign-out/", auth.sign_out, name="sign_out"),
    path("link/<str:token>/", auth.follow_link, name="link"),
]
