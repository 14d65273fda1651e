type: scoring
license: cc0
author: First Author
