from games.text import Catalogue

_ = Catalogue(__file__)
