accepted/*:
  authors: Ada Setter
