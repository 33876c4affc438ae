from ratings.ledger.actors import HOST
from ratings.members.services import members
from tests.browser import scrolls_sideways
from tests.furnished import Furnished

# Each word or figure that is drawn on two lines, and each tab that is not wholly on the screen.
BROKEN = r"""() => {
  const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility()) continue;
    for (const word of text.data.matchAll(/[+−]?\d[\d.,]*\d\w*|\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => box.top));
      if (lines.size > 1) found.push(word[0]);
    }
  }
  for (const tab of document.querySelectorAll(".tabs a, .menu summary")) {
    const box = tab.getBoundingClientRect();
    if (box.left < 0 || box.right > innerWidth) found.push(`the tab ${tab.innerText}`);
  }
  return found;
}"""  # noqa: E501


def test_no_word_figure_or_tab_is_cut_on_a_narrow_phone_or_in_large_text(cast, open_page):
    club, faults = Furnished(cast), []
    members.update(club.rival, HOST, name="Bartholomew Richardson")
    page, client = open_page("/", club.me), club.client("member")
    browser = page.context.new_cdp_session(page)
    for route, address in club.addresses():
        answer = None if route.startswith(("admin/", "link/")) else client.head(address)
        if answer and answer.status_code == 200 and "html" in answer["Content-Type"]:
            page.goto(address)
            for width, text in [(320, 16), (360, 16), (390, 22), (360, 32)]:
                page.set_viewport_size({"width": width, "height": 700})
                browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
                found = page.evaluate(BROKEN) + ["scrolls sideways"] * scrolls_sideways(page)
                faults += [f"{address} at {width} px, {text} px text: {found}"] * bool(found)
    assert not faults, "\n".join(faults)
