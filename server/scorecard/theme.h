/* The card's colours and typefaces. Other scripts fall back on whatever fonts are installed. */
#pragma once

#define SANS "Noto Sans,Sans "
#define SERIF "Noto Serif,Serif "

enum {
    COLOUR_PAPER = 0xFBF8EE,
    COLOUR_STRIPE = 0xF4F0E1,
    COLOUR_RULE = 0xD5CFB8,
    COLOUR_INK = 0x1E2A23,
    COLOUR_FADED = 0x6A6F66,
    COLOUR_FOREST = 0x14432E,
    COLOUR_FAIRWAY = 0x246B47,
    COLOUR_MIST = 0xDDE9D6,
    COLOUR_GOLD = 0xE3B23C,
    COLOUR_WINNER = 0xFCEFC0,
    COLOUR_UNDER_PAR = 0xC0302B,
    COLOUR_OVER_PAR = 0x27497A,
};
