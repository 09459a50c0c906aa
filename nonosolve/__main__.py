import gc


def run() -> None:
    # Imports and puzzles make many objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(200_000)
    from nonosolve.cli import main

    try:
        main()
    finally:
        gc.freeze()  # spares the collections of the interpreter's shutdown


if __name__ == "__main__":
    run()
