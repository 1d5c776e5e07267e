"""Mats, pieces, cards and player aids, as a PDF at true size."""
