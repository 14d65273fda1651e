on_reject: break
grader_flags: min
accept_score: 20
range: 0 20
