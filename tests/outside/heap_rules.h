#define SMALLEST 10
