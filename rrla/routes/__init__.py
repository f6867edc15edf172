"""Three independent routes to a quantity. They share only the problem."""
