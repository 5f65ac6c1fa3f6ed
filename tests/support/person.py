"""An account at a keyboard: the public connection, and the engine behind it."""

from tttdb import Connection
from tttdb.play.connect import open_engine


class Person(Connection):
    def __init__(self, url, create=True):
        self.engine = open_engine(url, create=create)
        super().__init__(self.engine)

    @property
    def account(self):
        return self.engine.db.player
