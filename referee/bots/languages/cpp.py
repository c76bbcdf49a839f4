from referee.bots.languages.c import C
from referee.bots.languages.interface import Starter
from referee.bots.toolchains import Tool


class Cpp(C):
    suffixes = (".cpp", ".cc", ".cxx")
    compiler = Tool(("g++", "c++", "clang++"), "g++")
    out_of_memory = "std::bad_alloc"
    starter = Starter("bot.cpp", 'game.view["%s"]', ("c++", "cxx", "cc"))
    flags = ("-std=gnu++20", "-x", "c++")
