"""Rounds and writes scores, which may be fractions, so that float noise never decides a tie."""


def round_score(score: float) -> float:
    """Round a score to nine decimals and fifteen digits. A whole one becomes an `int`."""
    if type(score) is int:
        return score
    score = round(float(f"{float(score):.15g}"), 9)
    return int(score) if score.is_integer() else score


def in_decimals(number: float) -> str:
    """Write a number with no exponent, since not every bot or YAML library would read one."""
    text = str(number)
    if "e" not in text:
        return text
    from decimal import Decimal

    return format(Decimal(text), "f")
