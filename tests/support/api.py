"""The HTTP API in a test's few words, for whatever can make a call."""

# Makes the test client's request come from another machine. Nothing is sent to this address.
PHONE = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}


class Api:
    def call(self, path, body=None):
        """Returns the status and the JSON of a GET, or of a POST if there is a body."""
        raise NotImplementedError

    def new_game(self, rules="zonk", players=("Ann", "Bo"), **options):
        return self.call("/api/games", {"rules": rules, "players": players, "options": options})[1]["id"]

    def act(self, id, *moves):
        for move in moves:
            status, state = self.call(f"/api/games/{id}/actions", as_action(move))
            assert status == 200, state
        return state

    def played(self, *moves):
        """Starts a game, makes these moves, and returns its id."""
        self.act(id := self.new_game(), *moves)
        return id

    def state(self, id):
        return self.call(f"/api/games/{id}")[1]


def as_action(move):
    """Returns a move as an action: "11524" is a throw, "hold 11" a hold, and any other word that action."""
    if not isinstance(move, str):
        return move
    kind, _, dice = (f"roll {move}" if move.isdigit() else move).partition(" ")
    return {"type": kind, "dice": [int(die) for die in dice]} if dice else {"type": kind}
