int twice;
float twice;                   // error: declared again with another type
int f(int);
int f(long);                   // error: declared again with another type
static int f(int);             // error: static after a declaration that is not
void body(void) {}
void body(void) {}             // error: redefinition of 'body'
typedef int Number;
typedef int Number;
typedef long Number;           // error: redefinition of 'Number'
typedef unsigned int uint;
typedef int float4;            // error: built-in type
struct Tag { int a, a; };      // error: duplicate member 'a'
union Tag wrong;               // error: not the tag of a union
struct Self { struct Self s; }; // error: incomplete type
struct Flexible { int a[], b; }; // error: only the last member
int negative[-1];              // error: cannot be negative
char vast[1L << 40];           // error: larger than the limit
long double precise;           // error: reserved
signed float odd;              // error: do not go together
local int shared;              // error: cannot be in the local address space
constant int unset;            // error: needs an initialiser
read_only int plain;           // error: only to an image or a pipe
int __attribute__((aligned(3))) three; // error: power of two
