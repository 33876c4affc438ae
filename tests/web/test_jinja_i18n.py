import pytest
from django.template import engines
from django.utils import translation


def render(source, **context):
    return engines["jinja2"].from_string(source).render(context)


@pytest.mark.parametrize(
    "source",
    [
        '{{ _("<b>%(name)s</b>", name=name) }}',
        '{{ pgettext("a test", "<b>%(name)s</b>", name=name) }}',
        "{% trans %}<b>{{ name }}</b>{% endtrans %}",
    ],
)
def test_a_sentence_keeps_its_markup_and_escapes_its_values_only_in_html(source):
    assert render(source, name="<Ann>") == "<b>&lt;Ann&gt;</b>"
    plain = "{% autoescape false %}" + source + "{% endautoescape %}"
    assert render(plain, name="<Ann>") == "<b><Ann></b>"


def test_each_reader_gets_their_own_language():
    for language, word in [("fr", "Oui"), ("en-gb", "Yes"), ("fr", "Oui")]:
        with translation.override(language):
            assert render('{{ _("Yes") }}') == word
