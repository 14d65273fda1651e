problem_format_version: 2025-09
name:
  en: Any Factor
uuid: 6f0d3a52-9c1e-4b7a-8a55-2d41c7e09b13
credits:
  authors:
    - Ada Setter <ada@example.org>
    - name: Ben Setter
      email: ben@example.org
  testers: Cy Tester
source:
  name: Harbour Cup
  url: https://example.org/harbour-cup
license: cc0
keywords: [number theory]
limits:
  time_limit: 0.5
  time_resolution: 0.5
constants:
  most: 1e12
