typedef struct Box {
	int width, height;
	constant struct Box *parent;
} Box;

extern constant Box boxes[];
extern constant int scale;

Box turned(Box b);
int area(constant Box *b);
int __attribute__((overloadable)) kind(int x);
int __attribute__((overloadable)) kind(float x);
inline int twice(int x) { return 2 * x; }
