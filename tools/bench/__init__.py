"""The benchmarks of docs/performance.md. Run them with ./dev bench."""
