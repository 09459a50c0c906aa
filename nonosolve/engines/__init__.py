"""The library engines. Each module has one function, `solutions`, and is imported when used.

`solutions(problem, options, known)` yields each solution outside `known` once. It ends only when
it has proved that there is no other, and raises OutOfTime otherwise.
"""
