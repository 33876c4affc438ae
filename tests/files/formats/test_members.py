import pytest

from ratings.files.formats.members import read_members
from ratings.files.formats.options import BadRows, NeedsOption, ReadOptions
from ratings.members.near import near_matches
from tests.files.formats.sample_files import xlsx


def members(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return [row[1:] for row in read_members(data, "members", ReadOptions(**options)).members]


@pytest.mark.parametrize(
    "content",
    [
        "Name,Rating,Games,Email\nAnn Lee,1612.5,12,ann@example.org\nBo Li,,,",
        "Members\n\nSurname;First name;ELO;Played;E-mail\n"
        "Lee;Ann;1.612,5;12;ann@example.org\nLi;Bo;unrated;-;",
        "Rank,Player,Club rating,Games played,Mail\n"
        '1,Ann Lee,"1,612.5?",12,ann@example.org\n2,Bo Li,0',
        xlsx(
            List=[
                ["Name", "Elo", "Games", "Email"],
                ["Ann Lee", 1612.5, 12, "ann@example.org"],
                ["Bo Li"],
            ]
        ),
    ],
    ids=["plain", "continental", "standings", "workbook"],
)
def test_a_list_of_members_is_read_as_it_was_saved(content):
    assert members(content) == [
        ("Ann Lee", 1612.5, 12, "ann@example.org", "", ()),
        ("Bo Li", None, None, "", "", ()),
    ]


def test_a_list_of_names_alone_keeps_their_commas():
    assert [row[0] for row in members("Name\nSmith, John\nBo")] == ["Smith, John", "Bo"]


@pytest.mark.parametrize("content", ["Ann\nBo", "Ann,\nBo,1500", "Who,Strength\nAnn,\nBo,1500"])
def test_columns_that_are_not_named_are_asked_for(content):
    with pytest.raises(NeedsOption) as need:
        members(content)
    roles = [column.role for column in need.value.columns]
    roles = ["name", "rating"][: len(roles)]
    assert [row[0] for row in members(content, columns=roles)] == ["Ann", "Bo"]


def test_a_total_and_a_sheet_of_results_are_not_members():
    data = xlsx(
        Games=[["Player", "Opponent", "Result"], ["Visitor", "Ann", "W"]],
        List=[["Name", "Rating"], ["Ann", "1.5E+03"], ["Total", 1500]],
        Addresses=[["Name", "Email"], ["ANN", "ann@example.org"]],
    )
    assert members(data) == [("Ann", 1500, None, "ann@example.org", "", ())]


def test_of_two_ratings_neither_is_guessed():
    with pytest.raises(NeedsOption, match="Only one column can be “rating”"):
        members("Name,Start rating,Current rating\nAnn,1500,1620")


def test_every_bad_member_is_listed():
    content = "name,rating,email\nAnn,1500,\nANN,1600,\nBo,strong,\nCy,,nowhere\n,1400,\nAnn,1500,"
    with pytest.raises(BadRows) as refusal:
        members(content)
    assert [row.line for row in refusal.value.rows] == [3, 4, 5, 6]
    assert members(content, skip_bad_rows=True) == [("Ann", 1500, None, "", "", ())]


@pytest.mark.parametrize(
    "name",
    [
        "Jon Smith",
        "Smith, John",
        "Smith, Jon",
        "Jhon Smith",
        "Jöhn Smith",
        "J. Smith",
        "John S",
        "John",
    ],
)
def test_a_name_spelt_another_way_is_a_near_match(name):
    assert near_matches([name], ["John Smith", "Ann Lee"]) == {name: ["John Smith"]}


def test_new_names_are_matched_with_each_other():
    assert near_matches(["Jon Li", "John Li"], []) == {"Jon Li": ["John Li"], "John Li": ["Jon Li"]}


def test_different_people_and_known_members_are_not_near_matches():
    new = ["Jane Smith", "Player 12", "Sara", "john smith"]
    assert near_matches(new, ["John Smith", "Player 13", "Dara"]) == {}
