problem_format_version: 2025-09
name:
  en: Any Factor
uuid: 6f0d3a52-9c1e-4b7a-8a55-2d41c7e09b13
credits:
  authors:
    - First Author <first@example.org>
    - name: Second Author
      email: second@example.org
  testers: Sample Tester
source:
  name: Sample Contest
  url: https://example.org/harbour-cup
license: cc0
keywords: [number theory]
limits:
  time_limit: 0.5
  time_resolution: 0.5
constants:
  most: 1e12
