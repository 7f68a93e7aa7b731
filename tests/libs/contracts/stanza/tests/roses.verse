Q/ro\ses /are
/red
