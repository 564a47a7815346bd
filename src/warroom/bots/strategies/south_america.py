from warroom.bots.holder import Holder


class SouthAmerica(Holder):
    """Grows from South America through North America, holding three choke points from beyond.

    It takes South America and builds up on Central America and North Africa. With North America
    it has three choke points, Brazil, Greenland and Alaska, and holds them from North Africa,
    Iceland and Kamchatka, which denies Africa, Europe and Asia their bonuses. Then it takes Europe
    and Africa and still mans three: Kamchatka, the Middle East and Ukraine. The Middle East is the
    far side of three doors at once. Ukraine is held on the spot, as beyond it there would be four.
    """

    plan = (
        ("South America",),
        ("North America",),
        ("Europe", "Africa", "Middle East"),
    )
