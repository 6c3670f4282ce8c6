from tablehost.testing import Sim as Sim  # The frozen fixtures of tests/compat import it from here.
