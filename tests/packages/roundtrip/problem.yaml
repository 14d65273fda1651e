author: First Author <first@example.org>
source: Sample Contest
source_url: https://example.org/harbour-cup
license: cc0
rights_owner: The Sample Contest jury
keywords: arithmetic floats
validator_flags: float_tolerance 1e-6
limits:
  memory: 128
