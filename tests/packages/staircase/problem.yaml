type: scoring
license: cc0
author: Ada Setter
