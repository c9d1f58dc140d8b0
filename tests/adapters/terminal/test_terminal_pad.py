"""`paizhuo pad`, fed by a pipe."""


def test_a_pad_goes_on_in_the_next_run_and_ends_with_a_file(player):
    first = ["Mei Lin", "11", "white flower", "Jon, on a discard", "7", "7万 peng", "/pad 50"]
    player.play("pad", "Mei Lin", "Jon", "Ada", "classic", lines=first)
    second = ["✓ No more", "10 hu", "Save the hand", "Menu", "End the pad", "Yes, end it"]
    shown = player.play("pad", lines=second)

    assert shown.index("Next hand: Jon deals") < shown.index("hand 2")
    (file,) = player.folder.glob("*.csv")
    assert file.name in shown
    assert "1,Mei Lin,R H,Jon,0,50,10,-60,90,-30" in file.read_text(encoding="utf-8-sig")
