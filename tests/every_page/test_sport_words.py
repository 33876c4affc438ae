"""A squash club reads nothing of chess."""

import re
from html.parser import HTMLParser

import pytest

from tests.every_page.squash_club import SquashClub
from tests.every_page.test_forms import WHO, each_form_sent, tabs

CHESS = re.compile(
    r"""\b(?:white|black|colou?rs?|(?<!notice\ )boards?|pgn|trf|fide|buchholz|sonneborn|berger
    |performance|chess|(?<!the\ )draws?|drew|drawn)\b
    | ½ | (?<![\d.–-])(?:1[–-]0|0[–-]1)(?![\d.–-])""",
    re.IGNORECASE | re.VERBOSE,
)
FOR_CHESS = re.compile(r"\.(pgn|trf)\b|/event/import/")  # No page may link to these.
SPOKEN = {"title", "aria-label", "placeholder", "alt", "label"}


class Words(HTMLParser):
    """What is read or read out, but for the list of sports, and where the links lead."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.links, self.skipped = [], [], None
        self.feed(page)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag in ("script", "style") or (tag == "select" and given.get("name") == "sport"):
            self.skipped = tag
        self.texts += [text or "" for name, text in pairs if name in SPOKEN]
        self.links += [given["href"]] if tag == "a" and "href" in given else []

    def handle_endtag(self, tag):
        self.skipped = None if tag == self.skipped else self.skipped

    def handle_data(self, data):
        self.texts += [] if self.skipped else [data]


def chess_words(page):
    words = Words(page)
    text = " ".join(" ".join(words.texts).split())
    found = [text[max(0, each.start() - 40) : each.end() + 30] for each in CHESS.finditer(text)]
    return found + list(filter(FOR_CHESS.search, words.links))


def test_the_search_finds_the_words_and_spares_their_neighbours():
    assert len(chess_words('<a href="a.pgn" title="Board 1">White</a> ½, 1–0')) == 5
    assert chess_words('<select name="sport">Chess</select> 11–0, withdrawn, 2026-01-01') == []


@pytest.mark.parametrize("doubles", [False, True], ids=["singles", "doubles"])
def test_no_page_or_download_link_of_a_squash_club_has_a_chess_word(cast, doubles):
    club, hits, seen = SquashClub(cast, doubles=doubles), {}, set()

    def read(address, page):
        # A file's columns are the same in every sport, for the programs that read them.
        for hit in chess_words(page) if "<html" in page else []:
            hits.setdefault(re.sub(r"[\d.]+", "", hit), f"{address}: {hit}")

    for who in ["member", "admin"] if doubles else WHO:
        for tab in tabs(club, who):
            if not FOR_CHESS.search(tab.address):
                read(tab.address, tab.page)
                for address, _, _, answer in each_form_sent(tab, seen, steps=1):
                    if not answer.streaming:
                        read(f"{address} sent", answer.content.decode(errors="replace"))
    assert not hits, "\n".join(hits.values())
