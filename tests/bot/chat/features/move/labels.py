"""How the labels and sentences begin that many tests of moves look for."""

CHOOSE_SPOT = "Choose a spot"
ONLY_SPOT = "Place it"
CONFIRM = "Confirm"
QUEUE = "Queue"
HINT = "Hint"

TURN_IS_OVER = "That turn is over"
NOT_ON_OFFER = "is not on offer"
