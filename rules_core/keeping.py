"""Making a correction again, after the play that came before it has been undone."""


def kept_harm(now: int, before: int, after: int) -> int:
    """A count of harm or spending, changed as `before` was to give `after`. `now` is `before` less the undone play.

    Whatever the GM took off counts first against that play, or lessening a wound would heal an older one too.
    """
    if after < before and now < before:
        return min(now, after)
    return max(0, now + after - before)
