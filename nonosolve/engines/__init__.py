"""What OR-Tools and python-constraint do for us. Each module is imported when it is used.

An engine's `solutions(problem, options, known)` yields each solution outside `known` once. It ends
only when it has proved that there is no other, and raises OutOfTime otherwise.
"""
