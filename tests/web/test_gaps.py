import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Bookmark
from campaigns.viewer import Viewer
from threads.gaps import after_showing
from threads.stage import last_page


@given(st.integers(0, 10), st.lists(st.sets(st.integers(1, 40))))
def test_gaps_hold_exactly_what_was_never_shown(start, pages):
    read_to, gaps, read = start, [], set(range(1, start + 1))
    for numbers in pages:
        read_to, gaps = after_showing(read_to, gaps, numbers)
        read |= numbers
        assert read_to == max(read, default=0)
        in_gaps = [number for first, last in gaps for number in range(first, last + 1)]
        assert in_gaps == sorted(set(range(1, read_to + 1)) - read)


def test_thousands_of_gaps_are_no_trouble_to_the_database(table):
    posts = [table.write(f"post {n}") for n in range(4)]
    gaps = [[number, number] for number in range(posts[0].number, 6000, 2)]
    Bookmark.objects.create(member=table.bea_member, scene=table.scene, read_to=6000, gaps=gaps)
    assert "The Cellar 2 unread" in table.bea.open(table.campaign).text()
    assert table.bea.open(table.scene).text("#unread + .post .prose") == "post 0"
    assert "unread" not in table.bea.open(table.campaign).text()


@pytest.mark.parametrize("gap_count", [0, 1, 8, 9])
def test_the_last_page_knows_what_is_unread_with_any_number_of_gaps(table, gap_count):
    numbers = [table.write(f"post {n}").number for n in range(22)]
    skipped = numbers[1::2][:gap_count]
    gaps = [[number, number] for number in skipped]
    bookmark = Bookmark(member=table.bea_member, scene=table.scene, read_to=numbers[-2], gaps=gaps)
    newest = last_page(Viewer(table.bea_member), table.scene, bookmark).entries[-1]
    unread = [*skipped, numbers[-1]]
    assert (newest.first_unread_number, newest.unread_posts) == (unread[0], len(unread))
