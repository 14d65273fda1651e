accepted/*:
  authors: First Author
