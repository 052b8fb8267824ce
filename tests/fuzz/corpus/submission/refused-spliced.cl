??=/**/inc\
lude "secret"
