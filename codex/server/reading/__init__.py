"""What the web app's Read view asks for: papers of the library, their pages, and corrections."""
