"""The Phones page, whose QR codes let phones join."""
