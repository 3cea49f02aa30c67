"""The Python that the browser runs: which modules it needs, and their bytecode."""
