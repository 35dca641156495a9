"""What is kept between runs: saved games, their folder, and the form's choices."""
