grader_flags: first_error
accept_score: 0
range: 0 0
