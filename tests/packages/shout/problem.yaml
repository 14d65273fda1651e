problem_format_version: 2025-09
type: scoring
name: Shout
uuid: 0b9e7c44-51d2-4f6b-b0c8-7a3e5d1f2c60
license: cc0
credits: Second Author
