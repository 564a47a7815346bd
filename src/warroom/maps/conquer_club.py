"""Conquer Club's classic board, with 42 cities, 82 borders and 6 continents.

The names and borders were transcribed from a saved position in the repository barrycarter/bcapps.
With them, all five incomes in that position match the site's. The points are our own.
"""

# The rows are laid out as those of the classic board.
BOARD = {
    ("North America", 5): (
        ("Anchorage", 62, 89, "Edmonton, Vancouver, Magadan"),
        ("Edmonton", 164, 128, "Montreal, Vancouver, Chicago"),
        ("Montreal", 278, 172, "Chicago, New York, Reykjavik"),
        ("Vancouver", 126, 186, "Chicago, Los Angeles"),
        ("Chicago", 196, 206, "New York, Los Angeles, Havana"),
        ("New York", 258, 242, "Havana"),
        ("Los Angeles", 134, 250, "Havana, Mexico City"),
        ("Havana", 200, 271, "Mexico City"),
        ("Mexico City", 182, 333, "Bogota"),
    ),
    ("South America", 2): (
        ("Bogota", 262, 378, "Lima, Sao Paulo"),
        ("Lima", 246, 462, "Buenos Aires, Sao Paulo"),
        ("Buenos Aires", 269, 533, "Sao Paulo"),
        ("Sao Paulo", 320, 444, "Dakar"),
    ),
    ("Europe", 5): (
        ("Reykjavik", 435, 111, "Stockholm, London"),
        ("Stockholm", 508, 132, "Moscow, London, Berlin"),
        ("Moscow", 616, 196, "Berlin, Istanbul, Dubai, Delhi, Astana"),
        ("London", 427, 200, "Berlin, Madrid"),
        ("Berlin", 516, 212, "Madrid, Istanbul"),
        ("Madrid", 456, 268, "Istanbul, Dakar"),
        ("Istanbul", 552, 276, "Dubai, Dakar, Cairo"),
    ),
    ("Asia", 7): (
        ("Dubai", 635, 323, "Delhi, Mumbai, Cairo, Nairobi"),
        ("Delhi", 692, 280, "Astana, Hong Kong, Mumbai"),
        ("Astana", 704, 170, "Novosibirsk, Hong Kong"),
        ("Novosibirsk", 760, 104, "Yakutsk, Beijing, Manila, Hong Kong"),
        ("Yakutsk", 832, 85, "Magadan, Beijing"),
        ("Magadan", 942, 89, "Beijing, Tokyo"),
        ("Beijing", 846, 190, "Manila"),
        ("Manila", 840, 286, "Tokyo, Hong Kong"),
        ("Tokyo", 949, 268, ""),
        ("Hong Kong", 772, 292, "Mumbai, Bangkok"),
        ("Mumbai", 742, 368, "Bangkok"),
        ("Bangkok", 813, 362, "Jakarta"),
    ),
    ("Oceania", 2): (
        ("Jakarta", 832, 462, "Port Moresby, Perth"),
        ("Port Moresby", 950, 454, "Perth, Sydney"),
        ("Perth", 864, 556, "Sydney"),
        ("Sydney", 940, 566, ""),
    ),
    ("Africa", 3): (
        ("Dakar", 464, 408, "Cairo, Nairobi, Lagos"),
        ("Cairo", 556, 380, "Nairobi"),
        ("Nairobi", 598, 444, "Lagos, Cape Town, Johannesburg"),
        ("Lagos", 536, 478, "Cape Town"),
        ("Cape Town", 534, 546, "Johannesburg"),
        ("Johannesburg", 580, 592, ""),
    ),
}
