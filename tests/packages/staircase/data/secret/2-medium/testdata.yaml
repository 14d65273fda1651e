grader_flags: first_error sum
accept_score: 10
range: 0 30
