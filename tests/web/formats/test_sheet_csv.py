def test_the_one_csv_reads_as_the_sheet_does(client):
    id = client.new_game("farkle")
    client.act(id, "223466")
    address = f"/api/games/{id}/export?format=csv"
    assert client.get(address).text.splitlines()[1] == "1,Ann,2 2 3 4 6 6,,farkle,0,0,0,"
    assert address in client.get(f"/games/{id}/sheet").text


def test_a_turn_that_does_not_count_says_why(client):
    id = client.new_game(target=500, exact_finish=True)
    client.act(id, {"type": "score_turn", "points": 600})
    *_, points, _, total, note = (
        client.get(f"/api/games/{id}/export?format=csv").text.splitlines()[1].split(",")
    )
    assert (points, total, note) == ("0", "0", "600 would pass the target")
