"""Heuristics that find the table in a sheet's rows or in a YAML or JSON document.

A decision that is not certain is either reported in a warning or refused with an error.
"""
