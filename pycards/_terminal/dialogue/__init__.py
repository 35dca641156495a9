"""What is asked, in which order, and how the answers are read. Both screens share it."""
