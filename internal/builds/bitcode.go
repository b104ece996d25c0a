package builds

import (
	"bytes"
	"encoding/binary"
)

// PoCL caches its builds, but starts another process for each module before it looks, and that is most of a cached build.
// Its binary of an executable is no cure: to give one it compiles every kernel a second time. It also takes LLVM bitcode
// as a binary, and finds that in its cache at once. So for PoCL the cache keeps the bitcode of a module.

// A compiler is a [Handle] that has clCompileProgram.
type compiler interface{ Compile(options string) error }

// bitcodeOf returns PoCL's translation of a module, or nil.
func bitcodeOf[P Handle](c Context[P], module []byte, options string) []byte {
	handle, err := c.NewProgramFromIL(module)
	if err != nil {
		return nil
	}
	defer handle.Release()
	// With the options of a build, PoCL would cache the object in the place of an executable.
	if object, ok := any(handle).(compiler); !ok || object.Compile(options+" -DOCLCC_OBJECT") != nil {
		return nil
	}
	archive, _ := handle.Binary()
	// Each file in it is a name, a size of four bytes and the contents.
	_, file, _ := bytes.Cut(archive, []byte("/program.bc"))
	if len(file) < 4 {
		return nil
	}
	size, contents := binary.NativeEndian.Uint32(file), file[4:]
	if uint64(size) > uint64(len(contents)) || !bytes.HasPrefix(contents, []byte("BC\xc0\xde")) {
		return nil
	}
	return contents[:size]
}
