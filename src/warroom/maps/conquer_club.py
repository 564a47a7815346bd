"""Conquer Club's classic board, with 42 cities, 82 borders and 6 continents.

The names and borders were transcribed from a saved position in the repository barrycarter/bcapps.
With them, all five incomes in that position match the site's. The points are our own.
"""

# The rows are laid out as those of the classic board.
BOARD = {
    ("North America", 5): (
        ("Anchorage", 55, 80, "Edmonton, Vancouver, Magadan"),
        ("Edmonton", 175, 70, "Montreal, Vancouver, Chicago"),
        ("Montreal", 295, 110, "Chicago, New York, Reykjavik"),
        ("Vancouver", 80, 170, "Chicago, Los Angeles"),
        ("Chicago", 200, 175, "New York, Los Angeles, Havana"),
        ("New York", 315, 205, "Havana"),
        ("Los Angeles", 100, 260, "Havana, Mexico City"),
        ("Havana", 250, 280, "Mexico City"),
        ("Mexico City", 140, 345, "Bogota"),
    ),
    ("South America", 2): (
        ("Bogota", 250, 385, "Lima, Sao Paulo"),
        ("Lima", 190, 465, "Buenos Aires, Sao Paulo"),
        ("Buenos Aires", 255, 550, "Sao Paulo"),
        ("Sao Paulo", 325, 460, "Dakar"),
    ),
    ("Europe", 5): (
        ("Reykjavik", 400, 65, "Stockholm, London"),
        ("Stockholm", 520, 85, "Moscow, London, Berlin"),
        ("Moscow", 600, 165, "Berlin, Istanbul, Dubai, Delhi, Astana"),
        ("London", 410, 160, "Berlin, Madrid"),
        ("Berlin", 505, 195, "Madrid, Istanbul"),
        ("Madrid", 410, 275, "Istanbul, Dakar"),
        ("Istanbul", 530, 280, "Dubai, Dakar, Cairo"),
    ),
    ("Asia", 7): (
        ("Dubai", 635, 325, "Delhi, Mumbai, Cairo, Nairobi"),
        ("Delhi", 685, 235, "Astana, Hong Kong, Mumbai"),
        ("Astana", 675, 115, "Novosibirsk, Hong Kong"),
        ("Novosibirsk", 770, 140, "Yakutsk, Beijing, Manila, Hong Kong"),
        ("Yakutsk", 825, 50, "Magadan, Beijing"),
        ("Magadan", 945, 70, "Beijing, Tokyo"),
        ("Beijing", 875, 140, "Manila"),
        ("Manila", 875, 235, "Tokyo, Hong Kong"),
        ("Tokyo", 955, 195, ""),
        ("Hong Kong", 785, 270, "Mumbai, Bangkok"),
        ("Mumbai", 725, 350, "Bangkok"),
        ("Bangkok", 840, 360, "Jakarta"),
    ),
    ("Oceania", 2): (
        ("Jakarta", 800, 450, "Port Moresby, Perth"),
        ("Port Moresby", 925, 440, "Perth, Sydney"),
        ("Perth", 830, 545, "Sydney"),
        ("Sydney", 945, 535, ""),
    ),
    ("Africa", 3): (
        ("Dakar", 440, 390, "Cairo, Nairobi, Lagos"),
        ("Cairo", 545, 360, "Nairobi"),
        ("Nairobi", 610, 435, "Lagos, Cape Town, Johannesburg"),
        ("Lagos", 495, 470, "Cape Town"),
        ("Cape Town", 525, 555, "Johannesburg"),
        ("Johannesburg", 665, 535, ""),
    ),
}
