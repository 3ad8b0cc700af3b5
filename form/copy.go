package form

import "strings"

// Limits on the files that a form shows. They hold again for those that the person attaches to it.
const (
	MaxFiles         = 100
	MaxFilesBytes    = 100 << 20 // MaxFilesBytes counts over all the files.
	MaxFileBytes     = 20 << 20  // MaxFileBytes holds for a picture, and for an attachment that is no text.
	MaxTextFileBytes = 1 << 20
	MaxPicturePixels = 50_000_000
)

// Copy describes a file as it was when parley copied it. parley fills a form's
// copies in when the form is asked, and [Parse] drops any that are sent.
type Copy struct {
	ID        string `json:"id"`   // ID comes from the content, and names the copy on disk.
	Name      string `json:"name"` // Name is the path that the form gave, or the name of an attachment.
	MediaType string `json:"mediaType"`
	Bytes     int64  `json:"bytes"`
	// Width and Height are those of a picture that is turned upright. An SVG has none.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Option is the value of the option that shows the file. It is empty if the question itself does.
	Option string `json:"option,omitempty"`
	// Within is the name of the Markdown file in which the file is an image. Name is then part of that file's content.
	Within string `json:"within,omitempty"`
}

// IsPicture reports whether the file is a PNG, JPEG, GIF, WebP or SVG.
func (c Copy) IsPicture() bool { return c.HasPixels() || c.MediaType == "image/svg+xml" }

// HasPixels reports whether the file is a picture that parley can decode, which an SVG is not.
func (c Copy) HasPixels() bool { return c.Width > 0 }

// IsText reports whether the file can be read as text.
func (c Copy) IsText() bool { return strings.HasPrefix(c.MediaType, "text/") }
