author: Ada Setter <ada@example.org>
source: Harbour Cup
source_url: https://example.org/harbour-cup
license: cc0
rights_owner: The Harbour Cup jury
keywords: arithmetic floats
validator_flags: float_tolerance 1e-6
limits:
  memory: 128
