# More than a page of one kind, which unlike a crowd the actions do visit.
include: [arena.yaml]
entities:
  - {prefab: gnat, count: 1300}
