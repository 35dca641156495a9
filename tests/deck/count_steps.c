/* Code compiled with -fsanitize-coverage=trace-pc calls this on each branch that it takes. */
long steps;

__attribute__((visibility("hidden"))) void __sanitizer_cov_trace_pc(void)
{
    steps++;
}
