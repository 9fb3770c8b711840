"""The two ways in which a test ends without passing."""


class Failure(Exception):
    """glir, or virglrenderer with glir's text, did not do what the test asks."""


class Skip(Exception):
    """The test has a command or requirement that cannot be met. The message names it."""
