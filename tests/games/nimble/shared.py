"""Nimble's part in the tests that every game gets."""

exports = ("homebrew",)
