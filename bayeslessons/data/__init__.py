"""The village, the grades, the real data sets and the file reader."""
