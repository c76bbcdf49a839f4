"""Bots in C++."""

from referee.bots.languages.c import CPP_FLAGS, CPP_SUFFIXES, GXX, C
from referee.bots.languages.interface import Starter


class Cpp(C):
    """Builds as C does, with the C++ compiler."""

    suffixes = CPP_SUFFIXES
    compiler = GXX
    starter = Starter("bot.cpp", 'game.view["%s"]', ("c++", "cxx", "cc"))
    flags = CPP_FLAGS
