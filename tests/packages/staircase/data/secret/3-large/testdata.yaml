on_reject: break
grader_flags: min
accept_score: 50
range: 0 50
