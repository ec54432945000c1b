"""The public Python interface, which `import guesswho` exposes.

Characters and questions are strings here. The engine's bit sets never reach the caller.
"""
