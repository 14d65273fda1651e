# Runs the handout's visible cases on every push. The result is advisory: this repository's owner
# can change the cases, so the mark that counts comes from the course's own copy.
judge (advisory):
  image: rust:@RUST@
  timeout: 30 minutes
  cache:
    key: judge-@VERSION@-@RUST@-@KEY@
    paths: [.judge-tools/]
    when: always
  script:
    - |
      if [ ! -x .judge-tools/bin/judge ]; then
@JUDGE@
      fi
@COMPONENTS@
@INSTALLS@
    - echo "These marks are advisory. They come from the visible cases alone."
    - .judge-tools/bin/judge check @SCOPE@ --report junit=judge.xml
  artifacts:
    when: always
    reports:
      junit: judge.xml
